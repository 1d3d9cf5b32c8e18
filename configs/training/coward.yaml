# A personality for any ruleset that lets a fighter flee or submit. A fight is worth 2 if won, 0 if
# left alive and -1 if it ends in death, so it gives up once its chances fall below one in three.
rewards:
  survival: 1

# For `redash balance --handicap NAME`: keys laid over each fighter of the restricted side.
reveal_first: {telegraphs: true}

from redash_experiments.cli import main

main()

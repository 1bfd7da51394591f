from ompt_lint.cli.app import main

main()

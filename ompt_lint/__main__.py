from ompt_lint.cli.start import main

main()

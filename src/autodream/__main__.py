from autodream.cli.app import main

main()

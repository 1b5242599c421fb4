from table_assist.cli import main

main()

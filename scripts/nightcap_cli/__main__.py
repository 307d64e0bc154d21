from nightcap_cli import main

main(prog_name="nightcap")

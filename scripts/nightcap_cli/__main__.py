from nightcap_cli import main

# A server's worker process imports this file too.
if __name__ == "__main__":
    main(prog_name="nightcap")

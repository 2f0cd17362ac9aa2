from kubelint_net.cli import main

main()

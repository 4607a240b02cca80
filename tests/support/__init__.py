"""What the tests stand on: real Pelican builds, a loopback server and a real browser."""

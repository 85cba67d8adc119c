# BSD's make reads this file in place of the Makefile, which is for GNU make.
all .DEFAULT:
	@echo "Plywood needs GNU make: run gmake in place of make" >&2; exit 1

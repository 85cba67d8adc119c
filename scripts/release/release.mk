# `make release` writes an archive and a wheel for each system to build/release. It needs Debian,
# and `scripts/deps release`.

RELEASE_TARGETS ?= linux-x86_64 linux-aarch64 macos-arm64 macos-x86_64 windows-x86_64

# The programs are for other machines, so the flags of this one must not reach them.
.PHONY: release
release:
	+for target in $(RELEASE_TARGETS); do \
	    scripts/release/build $$target CFLAGS=-O3 CPPFLAGS= || exit; done
	scripts/release/package.py $(VERSION) $(RELEASE_TARGETS)

# What macOS and FreeBSD need besides.

KERNEL_NAME := $(shell uname)

# Homebrew hides its libarchive and libedit from pkg-config, since macOS has older ones.
ifeq ($(KERNEL_NAME),Darwin)
SYSTEM_LIBS += -liconv
HOMEBREW_PREFIX ?= $(firstword $(wildcard /opt/homebrew) /usr/local)
KEGS := $(HOMEBREW_PREFIX)/opt/libarchive/lib/pkgconfig:$(HOMEBREW_PREFIX)/opt/libedit/lib/pkgconfig
PKG_CONFIG := PKG_CONFIG_PATH="$$PKG_CONFIG_PATH:$(KEGS)" $(PKG_CONFIG)
endif

# If the package libiconv is installed, its header hides the system's. This makes the two agree.
ifeq ($(KERNEL_NAME),FreeBSD)
LANGUAGE += -DLIBICONV_PLUG
endif

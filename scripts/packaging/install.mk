# Installing and packaging. PREFIX and DESTDIR work as usual, and the programs find their files
# relative to themselves, so an installed tree can be moved.

PREFIX ?= /usr/local
MAINTAINER ?= The Plywood authors
VERSION := $(shell sed -n 's/.*PLYWOOD_VERSION "\(.*\)"/\1/p' protocol/base/base.h)
PROGRAMS := plywood $(GAMES:%=ply-%)
ROOT = $(DESTDIR)$(PREFIX)
PAGES := $(wildcard docs/*.md docs/*/*.md docs/*/*.png docs/examples/*/*)

# The Python module goes in this folder under PREFIX. It is empty if there is no Python.
PYTHON ?= python3
PYTHONDIR ?= $(shell $(PYTHON) scripts/packaging/python-folder.py "$(PREFIX)" 2>/dev/null)
MODULE = $(ROOT)/$(PYTHONDIR)/plywood

.PHONY: install uninstall dist deb

# A manual page is made from its program's --help, so the two always agree.
$(BUILD)/man/%.1: $(BUILD)/bin/% scripts/packaging/make-man
	@mkdir -p $(@D)
	scripts/packaging/make-man $< >$@

install: all $(PROGRAMS:%=$(BUILD)/man/%.1)
	install -d $(foreach folder,bin share/plywood share/man/man1 share/bash-completion/completions \
	    $(addprefix share/doc/plywood/,$(sort $(dir $(PAGES)))),"$(ROOT)/$(folder)")
	install -m 755 $(PROGRAMS:%=$(BUILD)/bin/%) "$(ROOT)/bin"
	install -m 644 $(BUILD)/share/plywood/*.* "$(ROOT)/share/plywood"
	install -m 755 scripts/match-parallel scripts/match-slurm "$(ROOT)/share/plywood"
	install -m 644 README.md LICENSE "$(ROOT)/share/doc/plywood"
	for page in $(PAGES); do install -m 644 $$page "$(ROOT)/share/doc/plywood/$$page" || exit; done
	install -m 755 docs/*.py "$(ROOT)/share/doc/plywood/docs"
	install -m 644 $(PROGRAMS:%=$(BUILD)/man/%.1) "$(ROOT)/share/man/man1"
	install -m 644 scripts/packaging/completion.bash "$(ROOT)/share/bash-completion/completions/plywood"
	$(if $(PYTHONDIR),$(install_module),@echo "There is no $(PYTHON), so its module is left out")

# The module is a link, which it follows to find the programs. Type checkers want py.typed.
define install_module
install -d "$(MODULE)"
install -m 644 /dev/null "$(MODULE)/py.typed"
ln -sf "$$(echo '$(PYTHONDIR)' | sed 's|[^/][^/]*|..|g')/../share/plywood/plywood.py" "$(MODULE)/__init__.py"
endef

uninstall:
	if [ -L "$(MODULE)/__init__.py" ]; then rm -rf "$(MODULE)"; fi
	rm -f $(foreach name,$(PROGRAMS),"$(ROOT)/bin/$(name)" "$(ROOT)/share/man/man1/$(name).1")
	rm -f "$(ROOT)/share/bash-completion/completions/plywood"
	rm -rf "$(ROOT)/share/plywood" "$(ROOT)/share/doc/plywood"

# The source as it is on disk, so that it works without git too.
dist:
	rm -rf $(BUILD)/dist
	mkdir -p $(BUILD)/dist/plywood-$(VERSION)
	tar -c --exclude __pycache__ adapters config docs engines protocol scripts tests Makefile BSDmakefile \
	    README.md LICENSE .ci .clang-format .clang-tidy .flake8 .mypy.ini .gitignore | \
	    tar -x -C $(BUILD)/dist/plywood-$(VERSION)
	tar -czf $(BUILD)/plywood-$(VERSION).tar.gz -C $(BUILD)/dist plywood-$(VERSION)
	rm -rf $(BUILD)/dist

deb:
	rm -rf $(BUILD)/deb
	$(MAKE) install DESTDIR=$(BUILD)/deb/debian/plywood PREFIX=/usr PYTHONDIR=lib/python3/dist-packages
	scripts/packaging/make-deb $(BUILD)/deb $(VERSION) "$(MAINTAINER)"

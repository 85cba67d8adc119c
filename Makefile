# `make -j` builds the programs into build/bin. CC, CFLAGS, CPPFLAGS and LDFLAGS work as usual.

BUILD ?= build
CFLAGS ?= -O3
PKG_CONFIG ?= pkg-config
NM ?= nm

# The folder of protocol/os to build.
SYSTEM ?= posix

.DEFAULT_GOAL := all

WARNINGS := -Wall -Wextra -Wshadow -Wformat=2 -Wno-format-nonliteral -Wno-missing-field-initializers
LANGUAGE := -std=c11 -D_GNU_SOURCE -pthread -I.
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) -fno-math-errno -ffp-contract=off -MMD -MP $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS)

SYSTEM_LIBS := -lm
ADAPTER_PACKAGES := libevent jansson inih libedit libarchive
SYSTEM_SOURCES := $(wildcard protocol/os/*.c protocol/os/$(SYSTEM)/*.c)
-include protocol/os/$(SYSTEM)/system.mk
ENGINE_LIBS = $(shell $(PKG_CONFIG) --libs inih) $(SYSTEM_LIBS)
ADAPTER_LIBS = $(shell $(PKG_CONFIG) --libs $(ADAPTER_PACKAGES)) $(SYSTEM_LIBS)
PACKAGE_FLAGS := $(shell $(PKG_CONFIG) --cflags $(ADAPTER_PACKAGES) 2>/dev/null)

# For x86-64 an engine is compiled once for each of the TARGETS, and a resnet's innermost loops once
# for each of the KERNELS. See engines/core/instruction_set.h.
X86 := $(filter x86_64-% amd64-%,$(shell $(CC) -dumpmachine 2>/dev/null))
TARGETS ?= portable $(if $(X86),avx2)
KERNELS := $(if $(X86),avx2 vnni)
avx2_FLAGS := -mavx2 -mbmi -mbmi2 -mpopcnt -mlzcnt
vnni_FLAGS := $(avx2_FLAGS) -mavx512f -mavx512vnni

# A game is a folder with a rules.h. EXTRA_GAMES adds such folders from elsewhere. Its engine.mk
# names the folders of engines/core that it needs besides those of every game. With none, it gets
# those of a game with an observation.
GAME_FOLDERS := $(patsubst %/rules.h,%,$(wildcard engines/*/rules.h)) \
                $(patsubst $(CURDIR)/%,%,$(abspath $(EXTRA_GAMES)))
$(foreach folder,$(GAME_FOLDERS),$(if $(wildcard $(folder)/rules.h),,$(error $(folder) has no rules.h)))
GAMES := $(notdir $(GAME_FOLDERS))
folder_of = $(filter %/$(1) $(1),$(GAME_FOLDERS))
include $(wildcard $(GAME_FOLDERS:%=%/engine.mk))
$(foreach game,$(GAMES),$(eval $(game)_METHODS ?= alphabeta nnue nn observed))

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

# Every C file in these folders, at any depth.
sources = $(sort $(shell find $(1) -name '*.c' -not -path '*/train/*' -not -path '*/wasm/*'))

CLIENT_SOURCES := $(call sources,protocol/client)
SHARED_SOURCES := $(wildcard protocol/*.c) $(SYSTEM_SOURCES) $(call sources,protocol/base protocol/server config)
CORE_SOURCES := $(wildcard engines/core/*.c) $(call sources,$(addprefix engines/core/,uci search textbook))
UNUSED_EDITOR := %/$(if $(filter libedit,$(ADAPTER_PACKAGES)),no_)line_editor.c
ADAPTER_SOURCES := $(filter-out adapters/main.c $(UNUSED_EDITOR),$(call sources,adapters))
SHARED := $(BUILD)/obj/libshared.a
ADAPTERS := $(BUILD)/obj/libadapters.a
PLYWOOD := $(BUILD)/bin/plywood$(EXE)
SHIPPED := $(patsubst config/%,$(BUILD)/share/plywood/%,$(wildcard config/*.ini))

.PHONY: all clean FORCE
.SECONDARY:
.DELETE_ON_ERROR:

all: $(GAMES:%=$(BUILD)/bin/ply-%$(EXE)) $(PLYWOOD) $(SHIPPED)

clean:
	rm -rf $(BUILD)

# Every object depends on this file, which is rewritten only when the compiler or its flags change.
FLAGS_FILE := $(BUILD)/obj/flags
FLAGS := $(strip $(COMPILE) $(PACKAGE_FLAGS) $(LDFLAGS) $(TARGETS))
ifneq ($(FLAGS),$(shell cat $(FLAGS_FILE) 2>/dev/null))
$(FLAGS_FILE): FORCE
endif
$(FLAGS_FILE):
	@mkdir -p $(@D)
	@printf '%s\n' '$(subst ','\'',$(FLAGS))' >$@

$(BUILD)/obj/%.o: %.c $(FLAGS_FILE)
	@mkdir -p $(@D)
	$(COMPILE) $(PACKAGE_FLAGS) -c $< -o $@

# From an archive, an engine links only the parts that it calls.
$(SHARED): $(call objects,$(SHARED_SOURCES))
$(ADAPTERS): $(call objects,$(ADAPTER_SOURCES) $(CLIENT_SOURCES))
$(SHARED) $(ADAPTERS):
	@rm -f $@
	$(AR) rcs $@ $^

# Subcommands register themselves, so every object is linked, and not just those that are called.
$(PLYWOOD): $(call objects,adapters/main.c $(ADAPTER_SOURCES) $(CLIENT_SOURCES)) $(SYSTEM_OBJECTS) $(SHARED)
	@mkdir -p $(@D)
	$(LINK) $^ $(ADAPTER_LIBS) -o $@

$(BUILD)/share/plywood/%: config/%
	@mkdir -p $(@D)
	cp $< $@

$(BUILD)/obj/engines/main.o: PACKAGE_FLAGS = $(if $(filter avx2,$(TARGETS)),-DWITH_AVX2_COPY)

$(KERNELS:%=$(BUILD)/obj/kernels/%.o): $(BUILD)/obj/kernels/%.o: \
        engines/core/resnet/convolve.c $(FLAGS_FILE)
	@mkdir -p $(@D)
	$(COMPILE) $($*_FLAGS) -Dconvolve=convolve_$* -c $< -o $@

# Builds in FOLDER/GAME.net if it exists: see engines/core/observed/net.inc. The checksum makes this
# file change when the net does.
GENERATED := $(patsubst $(CURDIR)/%,%,$(abspath $(BUILD)/obj/generated))
$(GENERATED)/%-net.c: FORCE
	@mkdir -p $(@D)
	@net='$(call folder_of,$*)/$*.net'; { echo '#define FOLDER_NAME "$*"'; \
	    [ ! -f "$$net" ] || echo "#define NET_PATH \"$$net\" // $$(cksum <"$$net")"; \
	    echo '#include "engines/core/observed/net.inc"'; } >$@.new
	@cmp -s $@.new $@ || cp $@.new $@

# Rewritten when a new game's name passes to another folder, whose rules the core must then get.
folder_file = $(if $(filter observed,$($(1)_METHODS)),$(BUILD)/obj/$(1).folder)
$(BUILD)/obj/%.folder: FORCE
	@mkdir -p $(@D)
	@echo '$(call folder_of,$*)' | cmp -s - $@ || echo '$(call folder_of,$*)' >$@

# The copy of game $(1) for target $(2). The avx2 copy starts each file with a header that gives
# every global name of the portable copy a prefix, so that any linker can join the two.
renames = $(if $(filter avx2,$(2)),$(BUILD)/obj/$(1)-avx2/renames.h)
copy_flags = $($(2)_FLAGS) -I$(call folder_of,$(1)) $(if $(KERNELS),-DWITH_X86_KERNELS) \
             $(if $(renames),-DSECOND_COPY -include $(renames))

define game_objects
$(1)_SOURCES := $(CORE_SOURCES) $(call sources,$(call folder_of,$(1)) $(addprefix engines/core/,$($(1)_METHODS))) \
                $(if $(filter observed,$($(1)_METHODS)),$(GENERATED)/$(1)-net.c)
$(1)_$(2) := $$(patsubst %.c,$(BUILD)/obj/$(1)-$(2)/%.o,$$($(1)_SOURCES)) \
             $(if $(filter resnet,$($(1)_METHODS)),$(KERNELS:%=$(BUILD)/obj/kernels/%.o))
$(BUILD)/obj/$(1)-$(2)/%.o: %.c $(FLAGS_FILE) $(renames) $(folder_file)
	@mkdir -p $$(@D)
	$$(COMPILE) $(copy_flags) -c $$< -o $$@
endef

# The header is rewritten only when the names change. Some systems put an underscore before each,
# and mingw a prefix before a thread's own.
$(BUILD)/obj/%/renames.h: $(BUILD)/obj/%/renames.new ;
$(BUILD)/obj/%/renames.new:
	@mkdir -p $(@D)
	@$(NM) -gP $^ >$(@D)/symbols
	@sed -n -e '/^embedded_/d' -e 's/^__emutls_v\.//' \
	    -e 's/^_\{0,1\}\([A-Za-z][A-Za-z0-9_]*\) [BCDRST] .*/#define \1 avx2_\1/p' $(@D)/symbols >$@
	@cmp -s $@ $(@D)/renames.h || cp $@ $(@D)/renames.h

define game_program
$(BUILD)/obj/$(1)-avx2/renames.new: $(filter $(BUILD)/obj/$(1)-portable/%,$($(1)_portable))
$(BUILD)/bin/ply-$(1)$(EXE): $(call objects,engines/main.c) $($(1)_portable) $($(1)_avx2) $(SYSTEM_OBJECTS) $(SHARED)
	@mkdir -p $$(@D)
	$$(LINK) $$^ $$(ENGINE_LIBS) -o $$@
endef

$(foreach game,$(GAMES),$(foreach target,$(TARGETS),$(eval $(call game_objects,$(game),$(target)))))
$(foreach game,$(GAMES),$(eval $(call game_program,$(game))))

# The assembler embeds a game's nets, so the compiler does not list them as dependencies.
$(foreach game,$(GAMES),$(foreach target,$(TARGETS) train,$(eval \
    $(BUILD)/obj/$(game)-$(target)/engines/$(game)/nn/net.o: $(wildcard engines/$(game)/nn/*.net))))

-include $(wildcard adapters/*/rules.mk adapters/*/*/rules.mk scripts/*/*.mk tests/*.mk tests/*/*.mk)
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

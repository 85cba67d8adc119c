# `make site` writes the page as a folder that needs no server, and `make wasm` only its modules.
# They need Emscripten 4 and Jansson's source: `scripts/deps site` fetches both.

PLYWOOD_TOOLS ?= $(HOME)/.cache/plywood-tools
EMCC ?= $(firstword $(wildcard $(PLYWOOD_TOOLS)/emscripten/bin/emcc) emcc)
JANSSON ?= $(PLYWOOD_TOOLS)/sources/jansson
WASM_CFLAGS ?= -O3
WASM := $(BUILD)/wasm

# The games with a net have a second module, for the browsers that have relaxed SIMD's dot product.
RELAXED_GAMES := $(foreach game,$(GAMES),$(if $(filter nn,$($(game)_METHODS)),$(game)))

WASM_COMPILE = $(EMCC) $(filter-out -pthread,$(LANGUAGE)) $(WARNINGS) $(filter -Werror,$(CFLAGS)) \
               -fno-math-errno -ffp-contract=off -MMD -MP -msimd128 $(WASM_CFLAGS)
# Above -O1 the link would run Binaryen, and conda-forge's is too old for its Emscripten.
WASM_LINK = $(EMCC) -O1 -Wno-version-check --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH \
            -sMAXIMUM_MEMORY=1GB -sSTACK_SIZE=8MB -sINITIAL_HEAP=1MB -sEXPORTED_FUNCTIONS=_malloc,_free

# Emscripten's C library serves for some of protocol/os/posix.
WASM_SHARED := $(wildcard protocol/*.c protocol/base/*.c) $(wildcard protocol/os/wasm/*.c) \
               $(patsubst %,protocol/os/posix/%.c,clock entropy memory_stream)
wasm_objects = $(patsubst %.c,$(WASM)/obj/%.o,$(1))

$(WASM)/flags: FORCE
	@mkdir -p $(@D)
	@echo '$(WASM_COMPILE)' | cmp -s - $@ || echo '$(WASM_COMPILE)' >$@

$(WASM)/obj/%.o: %.c $(WASM)/flags
	@mkdir -p $(@D)
	$(WASM_COMPILE) -c $< -o $@

# The module $(2) of game $(1), with the further flags $(3).
define wasm_engine
WASM_ENGINES += $(WASM)/ply-$(2).wasm
$(WASM)/obj/$(2)/%.o: %.c $(WASM)/flags
	@mkdir -p $$(@D)
	$$(WASM_COMPILE) $(3) -I$(call folder_of,$(1)) -c $$< -o $$@
$(WASM)/obj/$(2)/engines/$(1)/nn/net.o: $(wildcard engines/$(1)/nn/*.net)
$(WASM)/ply-$(2).wasm: $(call wasm_objects,$(addprefix $(2)/,$($(1)_SOURCES)) $(WASM_SHARED) \
        engines/wasm.c $(wildcard protocol/server/*.c))
	$$(WASM_LINK) $$^ -o $$@
endef

$(foreach game,$(GAMES),$(eval $(call wasm_engine,$(game),$(game))))
$(foreach game,$(RELAXED_GAMES),$(eval $(call wasm_engine,$(game),$(game)-relaxed,-mrelaxed-simd)))

# The routes that need no room. Link-time optimisation drops all that they do not reach.
ROUTE_SOURCES := $(wildcard adapters/web/wasm/*.c) config/locate.c config/textfile.c protocol/client/driver.c \
    $(patsubst %,adapters/%.c, \
        $(addprefix web/,analysis game_index listing pending records request routes run secret site trace) \
        $(addprefix core/game/,adjudication engine game grid line position_text referee) \
        $(addprefix core/game/seats/,engine_seat player seat stopwatch) \
        $(addprefix core/io/,future keymap text/print text/text_table) \
        $(addprefix core/records/,game_format game_reader record record_list record_reader) \
        $(addprefix core/sim/,alone instance run simulator walk) \
        core/cli/shell core/arena/stats/elo core/arena/stats/standings \
        $(addprefix hex/,pasted stones sgf/game sgf/read sgf/syntax sgf/write)) \
    $(wildcard adapters/*/sim.c adapters/*/sim_board.c)
JANSSON_HEADERS := $(WASM)/include/jansson_config.h $(WASM)/include/jansson_private_config.h
ROUTE_FLAGS := -Oz -flto -I$(WASM)/include -I$(JANSSON)/src -Iadapters/web/wasm

$(WASM)/obj/routes/%.o: %.c $(WASM)/flags $(JANSSON_HEADERS)
	@mkdir -p $(@D)
	$(WASM_COMPILE) $(ROUTE_FLAGS) -c $< -o $@

$(WASM)/obj/jansson/%.o: $(JANSSON)/src/%.c $(WASM)/flags $(JANSSON_HEADERS)
	@mkdir -p $(@D)
	$(EMCC) $(ROUTE_FLAGS) -w -DHAVE_STDINT_H -c $< -o $@

$(JANSSON)/%.h:
	$(error Jansson's source is not in $(JANSSON): run `scripts/deps site`, or set JANSSON)

# Jansson's settings for Android serve here too.
$(JANSSON_HEADERS): $(JANSSON)/android/jansson_config.h
	@mkdir -p $(@D)
	cp $< $@

$(WASM)/routes.wasm: $(call wasm_objects,$(addprefix routes/,$(ROUTE_SOURCES)) $(WASM_SHARED) \
        $(patsubst $(JANSSON)/src/%,jansson/%,$(wildcard $(JANSSON)/src/*.c)))
	$(WASM_LINK) $^ -o $@

.PHONY: wasm site
wasm: $(WASM_ENGINES) $(WASM)/routes.wasm

# Of the code in the site. The last two are of the C library.
EMSCRIPTEN_TOP = $(dir $(realpath $(shell command -v $(EMCC))))
LICENCES = LICENSE $(JANSSON)/LICENSE \
           $(wildcard $(addprefix $(EMSCRIPTEN_TOP),LICENSE system/lib/libc/musl/COPYRIGHT))

site: all wasm
	scripts/site/assemble.py $(BUILD)/site $(BUILD)/bin/plywood $(WASM_ENGINES) $(WASM)/routes.wasm
	cat $(LICENCES) >$(BUILD)/site/LICENSE.txt

ifneq ($(filter site wasm %.wasm,$(MAKECMDGOALS)),)
-include $(shell find $(WASM)/obj -name '*.d' 2>/dev/null)
endif

# `make wasm` compiles the engines to WebAssembly, with Emscripten 4 (scripts/deps site).

EMCC ?= emcc
WASM_CFLAGS ?= -O3
WASM := $(BUILD)/wasm

# These games have a second module, for the browsers that have relaxed SIMD's dot product.
RELAXED_GAMES := $(foreach game,$(GAMES),$(if $(filter resnet,$($(game)_METHODS)),$(game)))

WASM_COMPILE = $(EMCC) $(filter-out -pthread,$(LANGUAGE)) $(WARNINGS) $(filter -Werror,$(CFLAGS)) \
               -fno-math-errno -ffp-contract=off -MMD -MP -msimd128 $(WASM_CFLAGS)
# Above -O1 the link would run Binaryen, and conda-forge's is too old for its Emscripten.
WASM_LINK = $(EMCC) -O1 -Wno-version-check --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH \
            -sSTACK_SIZE=8MB -sINITIAL_HEAP=1MB -sEXPORTED_FUNCTIONS=_malloc,_free

# Emscripten's C library serves for some of protocol/os/posix.
WASM_SHARED := $(wildcard protocol/*.c protocol/base/*.c) protocol/os/wasm/absent.c \
               $(patsubst %,protocol/os/posix/%.c,charset clock memory_stream)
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
        engines/wasm.c protocol/os/wasm/pages.c $(wildcard protocol/server/*.c))
	$$(WASM_LINK) $$^ -o $$@
endef

$(foreach game,$(GAMES),$(eval $(call wasm_engine,$(game),$(game))))
$(foreach game,$(RELAXED_GAMES),$(eval $(call wasm_engine,$(game),$(game)-relaxed,-mrelaxed-simd)))

.PHONY: wasm
wasm: $(WASM_ENGINES)

-include $(shell find $(WASM)/obj -name '*.d' 2>/dev/null)

# `make tools` builds each game's trainer, engines/GAME/train, into build/tools. A trainer is linked
# with its game's engine, and built for this processor alone.

native_FLAGS ?= -march=native -ffast-math $(if $(filter avx2,$(TARGETS)),-mprefer-vector-width=512)
TRAINED := $(patsubst engines/%/train,%,$(wildcard engines/*/train))

define trainer
$(BUILD)/obj/$(1)-train/%.o: engines/$(1)/train/%.c $(FLAGS_FILE)
	@mkdir -p $$(@D)
	$$(COMPILE) $(native_FLAGS) -ffp-contract=fast -Iengines/$(1) -c $$< -o $$@
$(BUILD)/tools/$(1)-train: $(patsubst engines/$(1)/train/%.c,$(BUILD)/obj/$(1)-train/%.o,$(wildcard engines/$(1)/train/*.c)) \
                           $($(1)_$(lastword $(TARGETS))) $(SHARED)
	@mkdir -p $$(@D)
	$$(LINK) $$^ $$(ENGINE_LIBS) -o $$@
endef

$(foreach game,$(TRAINED),$(eval $(call trainer,$(game))))

.PHONY: tools
tools: $(TRAINED:%=$(BUILD)/tools/%-train)

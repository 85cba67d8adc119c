# `make tools` also builds GAME-ordering, which trains the move ordering of a game's solver.

FASTEST := $(lastword $(TARGETS))

define ordering_trainer
$(BUILD)/obj/$(1)-ordering/%.o: %.c $(FLAGS_FILE) $(call renames,$(1),$(FASTEST))
	@mkdir -p $$(@D)
	$$(COMPILE) $(call copy_flags,$(1),$(FASTEST)) -c $$< -o $$@
$(BUILD)/tools/$(1)-ordering: $($(1)_portable) $($(1)_avx2) $(SHARED) \
    $(patsubst %.c,$(BUILD)/obj/$(1)-ordering/%.o,\
    $(wildcard engines/core/train/ordering/*.c engines/$(1)/ordering/train/*.c))
	@mkdir -p $$(@D)
	$$(LINK) $$(filter %.o,$$^) $(SHARED) $$(ENGINE_LIBS) -o $$@

tools: $(BUILD)/tools/$(1)-ordering
endef

$(foreach game,$(GAMES),$(if $(filter ordering,$($(game)_METHODS)),$(eval $(call ordering_trainer,$(game)))))

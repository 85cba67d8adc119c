# A game's trainer with probe.c in it. The tests build these as they need them.

define probed_trainer
$(BUILD)/obj/$(1)-train/tests/training/probe.o: CPPFLAGS += $(if $(filter mcts,$($(1)_METHODS)),-DSAMPLES_HAVE_FENS)
$(BUILD)/tests/$(1)-probe.so: $($(1)_LIBRARY) $(BUILD)/obj/$(1)-train/tests/training/probe.o \
    $(call with_resnet,$(1),$(BUILD)/obj/$(1)-train/$(GPU)/host.o)
	@mkdir -p $$(@D)
	$$(LINK) -shared $$^ $(SYSTEM_LIBS) -o $$@
endef

$(foreach game,$(TRAINED),$(eval $(call probed_trainer,$(game))))

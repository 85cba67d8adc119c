# `make tools` also builds clobber-ordering, which trains the move ordering of Clobber's solver.

FASTEST := $(lastword $(TARGETS))

$(BUILD)/obj/clobber-ordering/%.o: %.c $(FLAGS_FILE)
	@mkdir -p $(@D)
	$(COMPILE) $($(FASTEST)_FLAGS) -Iengines/clobber -c $< -o $@

$(BUILD)/tools/clobber-ordering: $(clobber_$(FASTEST)) $(SHARED) \
    $(patsubst %.c,$(BUILD)/obj/clobber-ordering/%.o,$(wildcard engines/clobber/ordering/train/*.c))
	@mkdir -p $(@D)
	$(LINK) $(filter %.o,$^) $(SHARED) $(ENGINE_LIBS) -o $@

tools: $(BUILD)/tools/clobber-ordering

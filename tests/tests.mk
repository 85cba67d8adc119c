# The Check programs. Each game's has its own suites and those of tests/engines/core, which hold for
# every game. `shared` has the suites of protocol/, config/ and adapters/.

CHECK_LIBS = $(shell $(PKG_CONFIG) --libs check)
CHECK_MAIN := $(call objects,tests/check_main.c)
SHARED_TESTS := $(wildcard tests/protocol/*.c tests/config/*.c tests/adapters/*.c tests/adapters/*/*.c)

.PHONY: tests
tests: $(GAMES:%=$(BUILD)/tests/%) $(BUILD)/tests/shared

$(BUILD)/tests/shared: $(CHECK_MAIN) $(call objects,$(SHARED_TESTS)) $(ADAPTERS) $(SHARED)
	@mkdir -p $(@D)
	$(LINK) $^ $(ADAPTER_LIBS) $(CHECK_LIBS) -o $@

define game_tests
$(1)_TESTS := $(wildcard tests/engines/core/*.c tests/engines/$(1)/*.c)
$(BUILD)/tests/$(1): $(CHECK_MAIN) $$(patsubst %.c,$(BUILD)/obj/$(1)-portable/%.o,$$($(1)_TESTS)) \
                     $($(1)_portable) $(SHARED)
	@mkdir -p $$(@D)
	$$(LINK) $$^ $$(ENGINE_LIBS) $$(CHECK_LIBS) -o $$@
endef

$(foreach game,$(GAMES),$(eval $(call game_tests,$(game))))

# The libFuzzer targets, for a build with clang and -fsanitize=fuzzer-no-link: see scripts/fuzz.

FUZZ_TARGETS := $(basename $(notdir $(wildcard tests/fuzz/targets/*.c)))
FUZZ_SUPPORT := $(call objects,$(addprefix tests/fuzz/,fuzz.c session.c spawn.c))

# spawn.c stands in for real processes.
FUZZ_CLIENT := $(filter-out %/process.c,$(CLIENT_SOURCES))

.PHONY: fuzzers
fuzzers: $(addprefix $(BUILD)/fuzzers/,$(GAMES) $(FUZZ_TARGETS))

$(addprefix $(BUILD)/fuzzers/,$(FUZZ_TARGETS)): $(BUILD)/fuzzers/%: \
        $(BUILD)/obj/tests/fuzz/targets/%.o $(FUZZ_SUPPORT) $(BUILD)/obj/page.o \
        $(call objects,$(ADAPTER_SOURCES) $(FUZZ_CLIENT)) $(SHARED)
	@mkdir -p $(@D)
	$(LINK) -fsanitize=fuzzer $^ $(ADAPTER_LIBS) -o $@

define game_fuzzer
$(BUILD)/fuzzers/$(1): $(BUILD)/obj/$(1)-portable/tests/fuzz/engine.o $(firstword $(FUZZ_SUPPORT)) \
                       $($(1)_portable) $(SHARED)
	@mkdir -p $$(@D)
	$$(LINK) -fsanitize=fuzzer $$^ $$(ENGINE_LIBS) -o $$@
endef

$(foreach game,$(GAMES),$(eval $(call game_fuzzer,$(game))))

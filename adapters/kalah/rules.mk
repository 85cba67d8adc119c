# The Python files are shipped beside the INI files, where `plywood` looks for uw_seat.py.
KALAH_SCRIPTS := $(addprefix $(BUILD)/share/plywood/,ai.py uw_seat.py)

all: $(KALAH_SCRIPTS)
$(BUILD)/bin/plywood: | $(KALAH_SCRIPTS)

$(KALAH_SCRIPTS): $(BUILD)/share/plywood/%: adapters/kalah/%
	@mkdir -p $(@D)
	cp $< $@

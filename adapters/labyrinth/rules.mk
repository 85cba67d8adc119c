# The Python files are shipped beside the INI files, where `plywood` looks for uib_seat.py.
LABYRINTH_SCRIPTS := $(addprefix $(BUILD)/share/plywood/,plywood_agent.py uib_seat.py)

$(BUILD)/bin/plywood: | $(LABYRINTH_SCRIPTS)

$(LABYRINTH_SCRIPTS): $(BUILD)/share/plywood/%: adapters/labyrinth/%
	@mkdir -p $(@D)
	cp $< $@

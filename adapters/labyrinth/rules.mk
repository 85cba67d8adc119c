# The agent for the course's simulator is shipped beside the INI files.
all: $(BUILD)/share/plywood/plywood_agent.py

$(BUILD)/share/plywood/plywood_agent.py: adapters/labyrinth/plywood_agent.py
	@mkdir -p $(@D)
	cp $< $@

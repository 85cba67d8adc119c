# uib_seat.py is shipped beside the INI files, where `plywood` looks for it.
$(PLYWOOD): | $(BUILD)/share/plywood/uib_seat.py

$(BUILD)/share/plywood/uib_seat.py: adapters/labyrinth/uib_seat.py
	@mkdir -p $(@D)
	cp $< $@

# path_seat.py is shipped beside the INI files, where `plywood` looks for it.
$(PLYWOOD): | $(BUILD)/share/plywood/path_seat.py

$(BUILD)/share/plywood/path_seat.py: adapters/hex/path_seat.py
	@mkdir -p $(@D)
	cp $< $@

# uw_seat.py is shipped beside the INI files, where `plywood` looks for it.
$(PLYWOOD): | $(BUILD)/share/plywood/uw_seat.py

$(BUILD)/share/plywood/uw_seat.py: adapters/kalah/uw_seat.py
	@mkdir -p $(@D)
	cp $< $@

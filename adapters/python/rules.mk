# The module is shipped beside the INI files, from where it finds the programs.
all: $(BUILD)/share/plywood/plywood.py

$(BUILD)/share/plywood/plywood.py: adapters/python/plywood.py
	@mkdir -p $(@D)
	cp $< $@

# The module is shipped beside the INI files, from where it finds the programs.
$(PLYWOOD): | $(BUILD)/share/plywood/plywood.py

$(BUILD)/share/plywood/plywood.py: adapters/python/plywood.py
	@mkdir -p $(@D)
	cp $< $@

# People copy adapter $(1) alone into a course's program, so it is made of source $(2) with
# engine_link.py in place of its import. It goes beside its source, and among the shipped files.
define course_adapter
$(PLYWOOD): | $(1) $(BUILD)/share/plywood/$(notdir $(1))
$(1) $(BUILD)/share/plywood/$(notdir $(1)): $(2) adapters/python/engine_link.py
	@mkdir -p $$(@D)
	{ sed '/^from engine_link /,$$$$d' $(2); sed '1,/^from __future__/d' adapters/python/engine_link.py; \
	  sed '1,/^from engine_link /d' $(2); } >$$@
endef

$(eval $(call course_adapter,adapters/kalah/ai.py,adapters/kalah/uw_player.py))
$(eval $(call course_adapter,adapters/labyrinth/plywood_agent.py,adapters/labyrinth/uib_agent.py))

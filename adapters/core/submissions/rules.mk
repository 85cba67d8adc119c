# The part that the seats of students' Python programs share.
$(BUILD)/bin/plywood: | $(BUILD)/share/plywood/student_seat.py

$(BUILD)/share/plywood/student_seat.py: adapters/core/submissions/student_seat.py
	@mkdir -p $(@D)
	cp $< $@

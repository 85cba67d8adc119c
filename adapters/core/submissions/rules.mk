# The part that the seats of students' Python programs share.
$(PLYWOOD): | $(BUILD)/share/plywood/student_seat.py

$(BUILD)/share/plywood/student_seat.py: adapters/core/submissions/student_seat.py
	@mkdir -p $(@D)
	cp $< $@

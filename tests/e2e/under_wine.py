"""The tests that Windows's Python does not run. A name is that of a file, a class or a test."""
import unittest

LEFT_OUT = {
    "the sandbox": """
        test_course_seats.Moderator.test_a_study_gives_the_depth_in_the_command
        test_course_seats.TournamentPage
        test_marks.Marks.test_the_autograder_runs_from_its_zip_and_only_it_writes_the_results
        test_own_programs.HexAgent.test_an_engine_with_a_module_of_its_own_is_no_agent
        test_sandbox.Sandbox""",
    "signals": """
        test_clocks.Pauses
        test_play.Editing.test_the_loop_runs_in_the_middle_of_a_key_and_the_terminal_is_restored""",
    "clusters": """
        test_cluster""",
    "another process's CPU time, which Wine does not tell": """
        test_clocks.CpuTime
        test_clocks.Entrants
        test_clocks.Load.test_on_the_wall_clock_a_loss_to_the_load_is_pointed_out
        test_clocks.Load.test_waiting_for_a_cpu_forfeits_nobody""",
    "a write to a table that is in use, which Windows refuses": """
       test_kalah_tables.Tables.test_files_are_read_only_and_one_overwritten_all_the_same_is_dropped
        test_table_damage""",
    "/dev/full": """
        test_match_settings.Failures.test_so_is_a_lost_file""",
    "make": """
        test_example_game""",
    "Fairy-Stockfish, which conda-forge does not have for Windows": """
        test_match.Matches.test_a_uci_engine_plays""",
}

# Linux's Python runs these on the Windows programs, since they need something else of Linux.
FROM_LINUX = {
    "bash": """
        test_grade.Manual
        test_manual.Manual.test_completion
        test_manual.Manual.test_the_commands_of_the_readme_work""",
    "XBoard": """
        test_uci.XBoard""",
    "a pseudo-terminal": """
        test_host_resume.Resume.test_enter_at_the_terminal_ends_the_wait
        test_match.Matches.test_a_terminal_gets_a_progress_bar
        test_play.Editing.test_lines_are_edited_and_recalled
        test_play.Editing.test_save_leaves_its_own_file_alone_once_it_is_edited
        test_play.Play.test_colour_only_on_a_terminal_that_wants_it
        test_sim.Labyrinth.test_a_terminal_gets_an_animation""",
    "limits on a process": """
        test_faults.Resuming.test_after_a_full_disk
        test_kalah_tables.Tables.test_a_full_or_unusable_disk_costs_nothing_but_time
        test_match_settings.Engines.test_the_limit_on_open_files_is_raised""",
}


def names_in(table):
    return " ".join(table.values()).split()


def for_windows(tests):
    names = names_in(LEFT_OUT) + names_in(FROM_LINUX)
    unittest.defaultTestLoader.loadTestsFromNames(names)
    assert not unittest.defaultTestLoader.errors, unittest.defaultTestLoader.errors[0]
    others = tuple(f"{name}." for name in names)
    return [test for test in tests if not f"{test.id()}.".startswith(others)]


if __name__ == "__main__":
    print(*names_in(FROM_LINUX))

#include "adapters/commands/grade/kinds/quiz.h"

#include <stdlib.h>
#include <string.h>

// A fault may cost a whole time limit, so a few of them end the questions.
enum { MOST_FAULTS = 3, MOST_RETRIES = 8 };

static void warm_up(Attempt *attempt);

static void put_question(Quiz *quiz) {
    const Case *item = &quiz->attempt.exam->cases.at[quiz->index];
    attempt_then(&quiz->attempt, quiz->method->ask(quiz, item), warm_up);
}

// A new process is asked once for each move that it would have made in a game by now, so that one
// which searches deeper as its own count of moves grows is judged at its true depth.
static void warm_up(Attempt *attempt) {
    Quiz *quiz = (Quiz *)attempt;
    if (attempt->faulted || quiz->warm_ups-- == 0)
        quiz->on_answer(attempt);
    else
        put_question(quiz);
}

static void ask(Quiz *quiz, size_t index, Step on_answer) {
    const Exam *exam = quiz->attempt.exam;
    bool is_new = quiz->is_retrying || quiz->isolates;
    if (is_new)
        attempt_restart(&quiz->attempt);
    quiz->index = index;
    quiz->on_answer = on_answer;
    quiz->warm_ups =
        is_new && exam->hooks->needs_warm_up ? exam->cases.at[index].situation.moves.count / 2 : 0;
    put_question(quiz);
}

static Mark mark_answer(Quiz *quiz) {
    return quiz->method->mark(quiz, &quiz->attempt.exam->cases.at[quiz->index]);
}

static void take_answer(Attempt *attempt);
static void take_second_answer(Attempt *attempt);

static void ask_first(Quiz *quiz) {
    ask(quiz, (size_t)max64(quiz->attempt.exam->setup->only_case - 1, 0), take_answer);
}

// For a program that is built to play one game, or keeps something from one to the next.
static void start_again_in_isolation(Quiz *quiz) {
    memset(quiz->marks, 0, quiz->attempt.exam->cases.count * sizeof *quiz->marks);
    memset(quiz->counts, 0, sizeof quiz->counts);
    quiz->asked = quiz->faults = quiz->retries = 0;
    quiz->is_retrying = false;
    quiz->isolates = true;
    ask_first(quiz);
}

// It goes round the failures, since a program that breaks ties at random may need several tries.
static void retry_next_failure(Quiz *quiz) {
    size_t count = quiz->attempt.exam->cases.count;
    size_t index = quiz->retries++ == 0 ? 0 : (quiz->index + 1) % count;
    while (quiz->marks[index] < MARK_WRONG)
        index = (index + 1) % count;
    quiz->is_retrying = true;
    ask(quiz, index, take_second_answer);
}

// Such a program keeps its own board, or counts its moves, and only a whole game can test it.
static bool cannot_be_placed(const Quiz *quiz) {
    return quiz->counts[MARK_FAULT] == MOST_FAULTS && quiz->asked == MOST_FAULTS &&
           quiz->attempt.candidate->observed.finished_games >= 2 && !quiz->attempt.exam->is_solo;
}

static void take_second_answer(Attempt *attempt) {
    Quiz *quiz = (Quiz *)attempt;
    Mark mark = mark_answer(quiz);
    const Situation *situation =
        attempt->exam->is_solo ? referee_situation(attempt->referee) : attempt->seat->situation;
    if (mark == MARK_FAULT && cannot_be_placed(quiz))
        attempt_conclude(attempt, TEST_UNMARKED,
                         "cannot tell: it plays whole games, but in each set position it %s",
                         attempt->fault.detail.text);
    else if (mark == MARK_FAULT)
        attempt_fail_by_fault(attempt, &attempt->fault, situation ? situation->fen : NULL,
                              quiz->index);
    else if (mark == MARK_WRONG)
        quiz->method->explain(quiz);
    else if (quiz->retries < MOST_RETRIES)
        retry_next_failure(quiz);
    else if (!quiz->isolates)
        start_again_in_isolation(quiz);
    else
        attempt_conclude(attempt, TEST_UNMARKED,
                         "cannot tell: it failed %d of %d cases, but none when asked again",
                         quiz->counts[MARK_WRONG] + quiz->counts[MARK_FAULT], quiz->asked);
}

static void take_answer(Attempt *attempt) {
    Quiz *quiz = (Quiz *)attempt;
    Mark mark = quiz->marks[quiz->index] = mark_answer(quiz);
    quiz->counts[mark]++;
    quiz->asked++;
    quiz->faults += attempt->faulted;
    bool can_start = !attempt->faulted || attempt->fault.severity == FAULT_GAME;
    if (!can_start && quiz->asked == 1)
        attempt_fail_by_fault(attempt, &attempt->fault, NULL, quiz->index);
    else if (quiz->index + 1 < attempt->exam->cases.count && quiz->faults < MOST_FAULTS &&
             !attempt->exam->setup->only_case)
        ask(quiz, quiz->index + 1, take_answer);
    else if (quiz->counts[MARK_WRONG] + quiz->counts[MARK_FAULT] > 0)
        retry_next_failure(quiz);
    else
        quiz->method->pass(quiz);
}

void quiz_start(Quiz *quiz, const QuizMethod *method) {
    const Exam *exam = quiz->attempt.exam;
    quiz->method = method;
    quiz->marks = allocate(exam->cases.count + 1, sizeof *quiz->marks);
    if (exam->cases.count == 0)
        attempt_conclude(&quiz->attempt, TEST_UNMARKED,
                         "cannot tell: the engine found no position that would show it");
    else
        ask_first(quiz);
}

void quiz_clear(Quiz *quiz) {
    free(quiz->marks);
}

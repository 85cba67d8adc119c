#lang racket
;; Seats the Gobblet player of Racket's `games` package in the arena, with the look-ahead that its
;; own window uses.
(require games/gobblet/sig
         (only-in games/gobblet/model model-unit@)
         (only-in games/gobblet/explore explore-unit@)
         (only-in games/gobblet/heuristics heuristics-unit@))

(define BOARD-SIZE 4)
(define-values/invoke-unit/infer (link model-unit@ heuristics-unit@ explore-unit@))

(define (digit char) (- (char->integer char) (char->integer #\1)))

;; Plays the moves from the start. Gives the board, the side, the six stacks and the earlier boards.
(define (replay moves)
  (define stacks (make-vector 6 4))
  (for/fold ([board empty-board] [side 'red] [past '()] #:result (values board side stacks past))
            ([text moves])
    (match-define (list row col to-row to-col) (map digit (string->list text)))
    (define stack (and (>= row 4) (+ (* 3 (- row 4)) col)))
    (when stack (vector-set! stacks stack (sub1 (vector-ref stacks stack))))
    (define piece
      (if stack
          (list-ref (if (eq? side 'red) red-pieces yellow-pieces) (vector-ref stacks stack))
          (car (board-ref board row col))))
    (values (apply-play board (list piece (and (not stack) row) (and (not stack) col) to-row to-col))
            (other side)
            (cons board past))))

(define (choose moves seconds)
  (define-values (board side stacks past) (replay moves))
  (define search (make-search make-4x4-rate-board make-4x4-canned-moves))
  (match-define (list* piece row col to-row to-col _)
    (parameterize ([current-output-port (open-output-nowhere)])
      (search seconds 2 3 side board past)))
  (define first-stack (if (eq? side 'red) 0 3))
  (define source
    (if row
        (list row col)
        (list (if (eq? side 'red) 4 5)
              (for/first ([i 3] #:when (= (vector-ref stacks (+ first-stack i))
                                          (add1 (piece-size piece))))
                i))))
  (apply ~a (map add1 (append source (list to-row to-col)))))

(for/fold ([moves '()] #:result (void)) ([line (in-lines)])
  (define words (string-split line))
  (match words
    [(list "ugi") (displayln "ugiok")]
    [(list "isready") (displayln "readyok")]
    [(list "go" "movetime" ms) (printf "bestmove ~a\n" (choose moves (/ (string->number ms) 1000.0)))]
    [_ (void)])
  (flush-output)
  (match words
    [(list "position" _ ... "moves" played ...) played]
    [(list "position" _ ...) '()]
    [_ moves]))

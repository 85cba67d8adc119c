// A Gobblet client that plays random legal moves. To make it yours, rewrite `choose`.
//
// Usage: java RandomClient.java [HOST [PORT]]
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.net.Socket;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

public class RandomClient {
    static final String NAME = "Random";
    static final int WHITE = 1, BLACK = -1;

    // A place is the two digits of a move: a row and a column, or 5 (White) or 6 (Black) and a stack.
    static final int[][] LINES = {
        {11, 12, 13, 14}, {21, 22, 23, 24}, {31, 32, 33, 34}, {41, 42, 43, 44}, {11, 22, 33, 44},
        {11, 21, 31, 41}, {12, 22, 32, 42}, {13, 23, 33, 43}, {14, 24, 34, 44}, {14, 23, 32, 41}};

    // Each place has a pile. A piece is its size, 1 to 4, times its side.
    final Map<Integer, Deque<Integer>> piles = new HashMap<>();
    final Random random = new Random();
    int side;

    void startGame(int side) {
        this.side = side;
        for (int row = 1; row <= 4; row++)
            for (int column = 1; column <= 4; column++)
                piles.put(10 * row + column, new ArrayDeque<>());
        for (int stack = 1; stack <= 3; stack++) {
            piles.put(50 + stack, new ArrayDeque<>(List.of(4, 3, 2, 1)));
            piles.put(60 + stack, new ArrayDeque<>(List.of(-4, -3, -2, -1)));
        }
    }

    static boolean isCell(int place) {
        return place < 50;
    }

    // The piece on top, or 0.
    int top(int place) {
        return piles.get(place).isEmpty() ? 0 : piles.get(place).peek();
    }

    void play(int move) {
        piles.get(move % 100).push(piles.get(move / 100).pop());
    }

    // Whether the cell has one of three pieces that `owner` shows on a line.
    boolean inThree(int cell, int owner) {
        for (int[] line : LINES) {
            int shown = 0;
            boolean hasCell = false;
            for (int other : line)
                if (top(other) * owner > 0) {
                    shown++;
                    hasCell |= other == cell;
                }
            if (hasCell && shown >= 3)
                return true;
        }
        return false;
    }

    // A piece covers only a smaller one; from a stack, only one of an opposing three.
    boolean isLegal(int source, int target) {
        return isCell(target) && top(source) * side > Math.abs(top(target))
            && (top(target) == 0 || isCell(source) || inThree(target, -side));
    }

    List<Integer> moves() {
        List<Integer> moves = new ArrayList<>();
        for (int source : piles.keySet())
            for (int target : piles.keySet())
                if (isLegal(source, target))
                    moves.add(100 * source + target);
        return moves;
    }

    int choose(long milliseconds) {
        List<Integer> moves = moves();
        return moves.get(random.nextInt(moves.size()));
    }

    void talk(BufferedReader in, PrintWriter out) throws IOException {
        out.println("NAME " + NAME);
        for (String line; (line = in.readLine()) != null && !line.equals("DONE");) {
            String[] words = line.split(" ");
            if (words[0].equals("START")) {
                startGame(words[1].equals("WHITE") ? WHITE : BLACK);
                out.println("READY");
            } else if (words[0].equals("PLAYED")) {
                play(Integer.parseInt(words[1]));
            } else if (words[0].equals("GO")) {
                int move = choose(Long.parseLong(words[1]));
                play(move);
                out.println(move);
            } else if (words[0].equals("OVER") || words[0].equals("ERROR")) {
                System.out.println(line);
            }
        }
    }

    public static void main(String[] args) throws IOException {
        String host = args.length > 0 ? args[0] : "127.0.0.1";
        int port = args.length > 1 ? Integer.parseInt(args[1]) : 9999;
        try (Socket manager = new Socket(host, port)) {
            new RandomClient().talk(
                new BufferedReader(new InputStreamReader(manager.getInputStream())),
                new PrintWriter(manager.getOutputStream(), true));
        }
    }
}

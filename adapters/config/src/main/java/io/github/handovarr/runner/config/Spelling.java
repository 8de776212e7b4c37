package io.github.handovarr.runner.config;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;

/** Finds what the user probably meant. */
final class Spelling {
    private static final int LONGEST_WORD = 40;

    private Spelling() {}

    /** Returns the choice that is a few slips away, else one that the word is a part of. */
    static Optional<String> nearest(String word, Collection<String> choices) {
        return choices.stream()
                .filter(choice -> within(Math.min(3, choice.length() / 3), word, choice))
                .min(Comparator.comparingInt(choice -> distance(word, choice)))
                .or(() -> choices.stream()
                        .filter(choice -> word.length() > 2 && choice.contains(word))
                        .findFirst());
    }

    static boolean within(int slips, String word, String choice) {
        return word.length() <= LONGEST_WORD
                && Math.abs(word.length() - choice.length()) <= slips
                && distance(word, choice) <= slips;
    }

    /** Counts the letters added, dropped, changed, or swapped with a neighbour. */
    private static int distance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int changed = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(changed, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}

package io.github.handovarr.setup;

/** The user's terminal. Texts may hold whatever a service sent. When the input ends, a question throws. */
public interface Prompts {
    /** Prints a line. */
    void say(String text);

    /** Returns the line that the user types after this prompt. */
    String ask(String prompt);

    /** The same, without showing what is typed. */
    String askSecret(String prompt);
}

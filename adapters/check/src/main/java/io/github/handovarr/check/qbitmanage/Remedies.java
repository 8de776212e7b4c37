package io.github.handovarr.check.qbitmanage;

/** The remedies that several findings share. People follow one to the letter, so none may lead to an early deletion. */
final class Remedies {
    static final String PAIR = "run handovarr pair, which puts a group for public handoffs first";
    static final String PAIR_AGAIN = "run handovarr pair again, which leaves private torrents to your own groups";
    static final String PRIVATE_AFTER =
            "run handovarr pair with --private-after and your strictest tracker's seeding time";
    static final String SET_VARIABLE = "set the variable for this command, or write the value in the file";

    private Remedies() {}
}

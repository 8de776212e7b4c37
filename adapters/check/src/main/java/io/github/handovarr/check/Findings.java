package io.github.handovarr.check;

import io.github.handovarr.check.Finding.Level;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Gathers findings on a subject, in order. One that is made twice is kept once. */
public final class Findings {
    private final String subject;
    private final Set<Finding> all;

    /** Starts with none. */
    public Findings(String subject) {
        this(subject, new LinkedHashSet<>());
    }

    private Findings(String subject, Set<Finding> all) {
        this.subject = subject;
        this.all = all;
    }

    /** Returns a view that adds to the same findings under another subject. */
    public Findings about(String other) {
        return new Findings(other, all);
    }

    /** Notes that all is well. */
    public void ok(String text) {
        all.add(new Finding(Level.OK, subject, text, ""));
    }

    /** Adds advice. */
    public void advise(String text, String remedy) {
        add(false, text, remedy);
    }

    /** Adds a problem. */
    public void problem(String text, String remedy) {
        add(true, text, remedy);
    }

    /** Adds a problem, or else advice. */
    public void add(boolean isProblem, String text, String remedy) {
        all.add(new Finding(isProblem ? Level.PROBLEM : Level.ADVICE, subject, text, remedy));
    }

    /** Returns the findings on every subject. */
    public List<Finding> all() {
        return List.copyOf(all);
    }

    /** Returns only the problems. */
    public List<Finding> problems() {
        return all.stream().filter(finding -> finding.level() == Level.PROBLEM).toList();
    }
}

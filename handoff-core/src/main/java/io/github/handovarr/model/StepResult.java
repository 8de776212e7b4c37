package io.github.handovarr.model;

/**
 * How a step went, for the next snapshot.
 *
 * @param step what was to be sent
 * @param outcome what the reply says
 * @param error why it was not accepted, or empty
 */
public record StepResult(Step step, Outcome outcome, String error) {}

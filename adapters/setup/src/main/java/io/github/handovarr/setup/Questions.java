package io.github.handovarr.setup;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Asks until an answer can be used. A reader refuses one with an {@link IllegalArgumentException} that says why. */
record Questions(Prompts prompts) {
    /** One entry of a menu. */
    record Choice<T>(String text, T value) {}

    void say(String text) {
        prompts.say(text);
    }

    <T> T ask(String question, Function<String, T> reader) {
        return untilValid(() -> reader.apply(prompts.ask(question + ": ")));
    }

    /** Enter alone takes the suggestion. */
    String ask(String question, String suggestion, UnaryOperator<String> reader) {
        return ask(
                suggestion.isEmpty() ? question : question + " [" + suggestion + "]",
                text -> reader.apply(text.isBlank() ? suggestion : text));
    }

    /** Enter alone gives nothing. */
    Optional<String> askOptional(String question, UnaryOperator<String> reader) {
        return ask(question, text -> text.isBlank() ? Optional.empty() : Optional.of(reader.apply(text)));
    }

    String askSecret(String question, UnaryOperator<String> reader) {
        return untilValid(() -> reader.apply(prompts.askSecret(question + " (not shown): ")));
    }

    int askNumber(String question, int most) {
        return ask(question, text -> {
            int number = text.strip().matches("\\d{1,9}") ? Integer.parseInt(text.strip()) : 0;
            if (number < 1 || number > most) {
                throw new IllegalArgumentException("Type a number from 1 to " + most);
            }
            return number;
        });
    }

    <T> T choose(List<Choice<T>> choices) {
        for (int i = 0; i < choices.size(); i++) {
            say((i + 1) + ". " + choices.get(i).text());
        }
        return choices.get(askNumber("Your choice", choices.size()) - 1).value();
    }

    private <T> T untilValid(Supplier<T> answer) {
        while (true) {
            try {
                return answer.get();
            } catch (IllegalArgumentException e) {
                say(e.getMessage() + ".");
            }
        }
    }
}

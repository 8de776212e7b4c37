package io.github.handovarr.setup;

import io.github.handovarr.model.ServiceType;
import io.github.handovarr.port.ClientPort;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.runner.config.Answers;
import io.github.handovarr.runner.config.Answers.Cleaner;
import io.github.handovarr.runner.config.ClientConfig;
import io.github.handovarr.runner.config.TypedValues;
import io.github.handovarr.setup.Questions.Choice;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Asks a new user for what a config needs, and tests each answer against its service. */
public final class Interview {
    private static final int MOST_SEEDING_DAYS = 36_500;

    private final Questions user;

    private Interview(Prompts prompts) {
        user = new Questions(prompts);
    }

    /** Asks every question. {@code connect} builds the client with which a download client is tested. */
    public static Answers ask(Prompts prompts, Function<ClientConfig, ClientPort> connect) {
        var interview = new Interview(prompts);
        Collection<FoundArr> arrs = interview.arrs();
        var clients = new ClientQuestions(interview.user, connect);
        arrs.forEach(clients::settle);
        return new Answers(
                arrs.stream().map(FoundArr::config).toList(),
                List.copyOf(clients.clients),
                List.copyOf(clients.debrid),
                List.copyOf(clients.ignored),
                clients.clients.isEmpty() ? new Cleaner.User() : interview.cleaner(clients.clients));
    }

    private Collection<FoundArr> arrs() {
        user.say("This asks for your Sonarr, Radarr or other *arr, tests each, and writes a config. Ctrl-C stops it.");
        Map<String, FoundArr> byUrl = new LinkedHashMap<>();
        while (true) {
            user.say("");
            Optional<String> address = byUrl.isEmpty()
                    ? Optional.of(user.ask("Address of an *arr, such as http://localhost:8989", TypedValues::baseUrl))
                    : user.askOptional("Address of another *arr, or Enter to go on", TypedValues::baseUrl);
            if (address.isEmpty()) {
                return byUrl.values();
            }
            String key = user.askSecret("Its API key, from Settings > General", TypedValues::apiKey);
            try {
                FoundArr arr = FoundArr.at(address.get(), key);
                byUrl.put(arr.config().service().url(), arr);
                user.say(arr.config().type().label() + " " + arr.version() + " answers.");
            } catch (ServiceException e) {
                user.say("That did not work, and was not added: " + e.getMessage() + ".");
            }
        }
    }

    private Cleaner cleaner(Collection<ClientConfig> clients) {
        long qbittorrents = clients.stream()
                .filter(client -> client.type() == ServiceType.QBITTORRENT)
                .count();
        List<Choice<Supplier<Cleaner>>> choices = new ArrayList<>();
        if (qbittorrents > 0) {
            String others = qbittorrents < clients.size() ? ". Those of other clients are only marked, for you" : "";
            choices.add(new Choice<>(
                    "qbit_manage, which then deletes qBittorrent's public ones too" + others, Cleaner.QbitManage::new));
        }
        choices.add(new Choice<>("Handovarr, once it has seeded for a time that you set", this::afterSeeding));
        choices.add(new Choice<>("You. Choose this too if you use no private tracker", Cleaner.User::new));
        user.say("");
        user.say("A bad private torrent may still owe seeding time, so at first it is only tagged. Who deletes it?");
        Cleaner cleaner = user.choose(choices).get();
        if (cleaner instanceof Cleaner.QbitManage && qbittorrents > 1) {
            user.say("One qbit_manage file covers only the qBittorrent at its qbt.host, so pair one for each.");
        }
        return cleaner;
    }

    /** There is no suggestion, since too short a time can cost an account. */
    private Cleaner afterSeeding() {
        return new Cleaner.Handovarr(
                user.askNumber("Days of seeding, more than any of your trackers asks for", MOST_SEEDING_DAYS));
    }
}

package io.github.handovarr.check;

import io.github.handovarr.deluge.DelugeClient;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.model.Ability;
import io.github.handovarr.model.Listing;
import io.github.handovarr.model.ShareLimits.AtLimit;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.port.ClientPort;
import io.github.handovarr.qbit.Preferences;
import io.github.handovarr.qbit.Preferences.ShareLimitAction;
import io.github.handovarr.qbit.QbitClient;
import io.github.handovarr.transmission.TransmissionClient;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What one download client answered, and what follows from it. */
final class ClientCheck extends ServiceCheck {

    /** Empty if the torrents could not be listed. */
    final Optional<Listing> listing;

    /** The share limit actions of qBittorrent's categories. */
    private final Map<String, ShareLimitAction> categoryActions = new TreeMap<>();

    ClientCheck(ClientPort client, String subject, Policy policy, Ledger ledger) {
        super(client.service(), subject, "see that it runs, with its Web UI at this base_url");
        List<String> tags = HandoffTags.jobTags(policy, handoff -> true);
        Optional<Preferences> preferences = introduce(client);
        preferences.ifPresent(settings -> settings(settings, !tags.isEmpty()));
        listing = read("its torrents", client::listing);
        listing.ifPresent(read -> {
            if (!read.transfer().connected()) {
                out.advise("it is disconnected, so nothing gets a strike for stalling", "check its network or VPN");
            }
            removedAtTheirLimit(
                    read.torrents(),
                    preferences.filter(all -> all.shareLimitAction().removes()).isPresent());
            tags.forEach(tag -> taggedButNotInLedger(tag, read.torrents(), ledger));
            if (!tags.isEmpty() && !client.abilities().contains(Ability.TAG)) {
                out.advise(
                        "it has no tags, so no cleaner can tell which of its torrents are handed off",
                        "delete those that status lists, unless its ratio rule or remove_after_seeding does");
            }
        });
    }

    /** Reads the version, and returns the settings if it is a qBittorrent. */
    private Optional<Preferences> introduce(ClientPort client) {
        if (client instanceof QbitClient qbit) {
            if (version(qbit::version, "4.5 to 5.2", 5, 3)
                    .filter(version -> isAtLeast(version, 5, 2))
                    .isPresent()) {
                read("its categories", qbit::categoryActions).ifPresent(this::categories);
            }
            return read("its settings", qbit::preferences);
        } else if (client instanceof TransmissionClient transmission) {
            version(transmission::version, "versions 3 and 4", 5, 0);
        } else if (client instanceof DelugeClient deluge) {
            version(deluge::version, "version 2", 3, 0);
        }
        return Optional.empty();
    }

    private Optional<String> version(Read<String> read, String known, int newerMajor, int newerMinor) {
        Optional<String> found = read("its version", read);
        found.ifPresent(version -> {
            out.ok(service.type().label() + " " + version + " answers, and lets Handovarr in");
            if (isAtLeast(version, newerMajor, newerMinor)) {
                out.advise("Handovarr is written for " + known, "look for a newer Handovarr, and watch plan meanwhile");
            }
        });
        return found;
    }

    private void categories(Map<String, ShareLimitAction> actions) {
        categoryActions.putAll(actions);
        adviseOn(
                actions.entrySet().stream()
                        .filter(entry -> entry.getValue().removes() || entry.getValue() == ShareLimitAction.UNKNOWN)
                        .map(Map.Entry::getKey)
                        .toList(),
                "the share limit action of these categories can remove a torrent, whatever the cleaner's rules: %s",
                "edit each category, and choose to stop the torrent");
    }

    /** A category without an action has that of its parent, and in the end the global one. */
    private boolean removesIn(String category, boolean removesByDefault) {
        ShareLimitAction action = categoryActions.get(category);
        if (action != null) {
            return action.removes();
        }
        int slash = category.lastIndexOf('/');
        return slash < 0 ? removesByDefault : removesIn(category.substring(0, slash), removesByDefault);
    }

    private void settings(Preferences settings, boolean handsOff) {
        boolean unknown = settings.shareLimitAction() == ShareLimitAction.UNKNOWN;
        boolean atOnce = settings.ratioLimit() == 0
                || settings.seedingLimitMinutes() == 0
                || settings.inactiveLimitMinutes() == 0;
        if (unknown || settings.shareLimitAction().removes()) {
            out.advise(
                    (unknown ? "its share limit action may remove" : "its share limit action removes")
                            + " a torrent that reaches "
                            + (settings.globalLimitsEnabled() ? "the global limit or its own" : "its own limit")
                            + ", whatever the cleaner's rules"
                            + (atOnce ? "; a global limit is 0, so that is as soon as it finishes" : ""),
                    "choose to stop the torrent, in Options > BitTorrent > Seeding Limits");
        }
        if (handsOff && settings.incompleteFolderEnabled()) {
            out.advise(
                    "unfinished torrents have a folder of their own, where qbit_manage's recycle bin leaves their data",
                    "set recyclebin.enabled to false in qbit_manage");
        }
        if (handsOff && settings.incompleteSuffixEnabled()) {
            out.advise(
                    "unfinished files end in .!qB, so qbit_manage leaves a single file's data behind",
                    "turn that extension off, in Options > Downloads");
        }
    }

    /** From 5.2 on, a torrent can have a share limit action of its own. A limit of 0 is reached as it finishes. */
    private void removedAtTheirLimit(List<Torrent> torrents, boolean removesByDefault) {
        List<String> byOwnAction = new ArrayList<>();
        List<String> atOnce = new ArrayList<>();
        for (Torrent torrent : torrents) {
            AtLimit action = torrent.shareLimits().action();
            boolean own = action == AtLimit.REMOVE || action == AtLimit.REMOVE_WITH_FILES;
            double[] limits = {torrent.ratioLimit(), torrent.seedingLimitSeconds(), torrent.inactiveLimitSeconds()};
            if (Arrays.stream(limits).anyMatch(limit -> limit == 0)
                    && (own || (action == AtLimit.GLOBAL && removesIn(torrent.category(), removesByDefault)))) {
                atOnce.add(torrent.name());
            } else if (own && Arrays.stream(limits).anyMatch(limit -> limit > 0)) {
                byOwnAction.add(torrent.name());
            }
        }
        String remedy = "choose to stop each, in its Torrent options";
        adviseOn(atOnce, "with a share limit of 0, it removes these as soon as they finish: %s", remedy);
        adviseOn(
                byOwnAction,
                "a share limit action of their own removes these, whatever the cleaner's rules: %s",
                remedy);
    }

    private void taggedButNotInLedger(String tag, List<Torrent> torrents, Ledger ledger) {
        Map<Instant, List<TorrentId>> knownByTime = ledger.handoffs().values().stream()
                .flatMap(handoff -> handoff.torrent().map(TorrentRef::id).stream())
                .collect(Collectors.groupingBy(TorrentId::addedOn));
        adviseOn(
                torrents.stream()
                        .filter(torrent -> torrent.tags().contains(tag))
                        .filter(torrent -> knownByTime.getOrDefault(torrent.id().addedOn(), List.of()).stream()
                                .noneMatch(torrent.id()::sameAs))
                        .map(Torrent::name)
                        .sorted()
                        .toList(),
                "tagged " + tag + " but not in the ledger, so the cleaner may delete with no follow-up: %s",
                "check --state-dir; otherwise take the tag off, or let run adopt those that are in a queue");
    }
}

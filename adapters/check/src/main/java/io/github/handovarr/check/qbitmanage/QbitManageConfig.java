package io.github.handovarr.check.qbitmanage;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The parts of qbit_manage's configuration that decide what it deletes.
 *
 * @param groups in the order in which a torrent is offered to them
 * @param seesUnfinished whether the groups are offered unfinished torrents
 * @param hasCommands whether the file says which commands run, rather than leaving that to variables
 */
record QbitManageConfig(
        List<ShareLimitGroup> groups, boolean seesUnfinished, boolean hasCommands, QbitManageTags tags) {
    /** Reads them, and reports to the section whatever makes qbit_manage refuse the file. */
    static QbitManageConfig read(ConfigValue root) {
        for (ConfigValue required :
                List.of(root.at("qbt"), root.at("directory").at("root_dir"), root.at("cat"), root.at("tracker"))) {
            if (!required.isSet()) {
                required.refuse("is missing or empty", "add it, as in examples/qbit-manage/config.yml");
            }
        }
        return new QbitManageConfig(
                groups(root.at("share_limits")),
                !root.at("settings").at("share_limits_filter_completed").flag(true),
                root.at("commands").isSet(),
                new QbitManageTags(root));
    }

    private static List<ShareLimitGroup> groups(ConfigValue section) {
        List<ShareLimitGroup> groups = section.keys().stream()
                .map(name -> new ShareLimitGroup(name, section.at(name)))
                .sorted(Comparator.comparingDouble(group -> group.priority))
                .toList();
        if (!groups.isEmpty()
                && groups.stream()
                        .noneMatch(group -> group.section.at("priority").isSet())) {
            section.refuse("has no group with a priority", "number the groups from 1");
        }
        Set<Double> priorities = new HashSet<>();
        Set<String> customTags = new HashSet<>();
        for (ShareLimitGroup group : groups) {
            if (Double.isFinite(group.priority) && !priorities.add(group.priority)) {
                group.section.at("priority").refuse("is also another group's", "give each group its own");
            }
            if (group.customTag.filter(tag -> !customTags.add(tag)).isPresent()) {
                group.section.at("custom_tag").refuse("is also another group's", "give each group its own");
            }
        }
        return groups;
    }
}

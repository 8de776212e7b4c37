package io.github.handovarr.model;

import java.util.List;

/**
 * One page of a list of wanted items.
 *
 * @param items its items, in any order
 * @param last whether no page follows it
 */
public record ItemPage(List<Item> items, boolean last) {}

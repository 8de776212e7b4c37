package io.github.handovarr.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchQueryTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            spider man        | Spider-Man.2002.1080p          | true  | true
            spiderman         | Spider-Man.2002.1080p          | true  | true
            720p pioneer      | Pioneer.One.S01E01.720p        | true  | true
            e01 pioneer       | Pioneer.One.S01E01.720p        | true  | true
            grey's anatomy    | Greys.Anatomy.S01              | true  | true
            greys anatomy     | Grey’s Anatomy S01             | true  | true
            grey's anatomy    | Grey.s.Anatomy.S01             | true  | true
            pokemon           | Pokémon.S01                    | true  | true
            POKÉMON           | Pokemon.S01                    | true  | true
            lodz strasse      | Łódź.Straße                    | true  | true
            千と千尋           | [Group] 千と千尋の神隠し         | true  | false
            “Film․2001ˍ＠x”    | Film.2001_@x                   | true  | true
            720p rocky 2      | Rocky.2.1979.720p              | true  | true
            rocky 2           | Rocky.Balboa.2006              | true  | false
            rocky 5           | Rocky.1976.DD.5.1              | true  | false
            1982 rocky ii     | Rocky.III.1982                 | true  | false
            pioneer 1080p     | Pioneer.One.S01E01.720p        | false | false
            erone             | Pioneer.One                    | false | false
            ...               | Pioneer.One                    | false | false
            """)
    void findsWordsInAnyOrderAndKnowsWhenTheyAreWhole(String text, String title, boolean found, boolean whole) {
        assertThat(new SearchQuery(text).isInTitle(title)).isEqualTo(found);
        assertThat(new SearchQuery(text).isWholeWordsOf(title)).isEqualTo(whole);
    }
}

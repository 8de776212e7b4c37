package io.github.handovarr.internal.view;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobTest {
    @ParameterizedTest(name = "{0} on {1}: {2}")
    @CsvSource(delimiter = '|', textBlock = """
            *            | ''               | true
            *            | a/b c            | true
            ''           | ''               | true
            ''           | a                | false
            Not an*      | Not an upgrade   | true
            not an*      | Not an upgrade   | false
            upgrade      | Not an upgrade   | false
            Not          | Not an upgrade   | false
            *upgrade*    | Not an upgrade   | true
            *ab          | aab              | true
            a*b*c        | abxbxc           | true
            a*b*c        | abxbx            | false
            a*ab         | ab               | false
            a**          | a                | true
            a?c          | abc              | true
            a?c          | ac               | false
            a?           | a                | false
            a.c          | abc              | false
            [abc]x       | bx               | true
            [abc]        | d                | false
            [abc]        | ]                | false
            x[b-d]       | xb               | true
            x[b-d]       | xd               | true
            x[b-d]       | xa               | false
            x[b-d]       | xe               | false
            x[b-d]       | x-               | false
            [a-cx-z]     | y                | true
            [a-]         | -                | true
            [!a-c]       | d                | true
            [!a-c]       | b                | false
            [!a]         | !                | true
            []a]         | ]                | true
            [*]          | *                | true
            [*]          | a                | false
            [a           | [a               | true
            a]           | a]               | true
            """)
    void isAShellGlobOverTheWholeString(String pattern, String text, boolean matches) {
        assertThat(Glob.matches(pattern, text)).isEqualTo(matches);
    }

    @Test
    void manyStarsFinish() {
        assertThat(Glob.matches("*a".repeat(50) + "b", "a".repeat(2_000))).isFalse();
    }
}

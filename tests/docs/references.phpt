--TEST--
The manual's links lead somewhere, and its settings are those of the extension
--FILE--
<?php
function prose(string $page): string
{
    return preg_replace('/^ *```.*?^ *```/ms', '', file_get_contents($page));
}

/** As GitHub makes them. */
function anchors(string $page): array
{
    preg_match_all('/^#+ (.*)/m', prose($page), $headings);
    return array_map(fn ($text) => strtr(preg_replace('/[^\w -]/', '', strtolower($text)), ' ', '-'), $headings[1]);
}

$root = dirname(__DIR__, 2);
$settings = array_keys(ini_get_all('mcproxy'));

foreach (["$root/README.md", ...glob("$root/docs/*.md")] as $page) {
    preg_match_all('/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/', prose($page), $links, PREG_SET_ORDER);
    foreach ($links as $link) {
        $target = $link[1] === '' ? $page : dirname($page) . "/$link[1]";
        if (!file_exists($target) || (isset($link[2]) && !in_array($link[2], anchors($target), true))) {
            echo basename($page), ' has a dead link: ', substr($link[0], 1), "\n";
        }
    }

    preg_match_all('/(mcproxy\.\w+) = /', file_get_contents($page), $named);
    foreach (array_diff($named[1], $settings) as $name) {
        echo basename($page), " sets $name, which is no setting\n";
    }
}

foreach ($settings as $name) {
    if (!str_contains(prose("$root/docs/settings.md"), "`$name`")) {
        echo "settings.md lacks $name\n";
    }
}
echo "done\n";
?>
--EXPECT--
done

<?php

declare(strict_types=1);

// Usage: php scripts/missing-types.php FILES
// Names each parameter, result and property without a type, and each file without strict_types.

use PhpParser\Node;

require 'PhpParser/autoload.php';

function lacks(Node $node): ?string
{
    return match (true) {
        $node instanceof Node\Param => $node->type ? null : 'a parameter has no type',
        $node instanceof Node\Stmt\Property => $node->type ? null : 'a property has no type',
        $node instanceof Node\Stmt\ClassMethod && in_array($node->name->name, ['__construct', '__destruct']) => null,
        $node instanceof Node\FunctionLike => $node->getReturnType() ? null : 'a function has no return type',
        default => null,
    };
}

$parser = new PhpParser\Parser\Php7(new PhpParser\Lexer\Emulative());
$findings = [];
foreach (array_slice($argv, 1) as $file) {
    $code = file_get_contents($file);
    if (!preg_match('/^declare\(strict_types=1\);$/m', $code)) {
        $findings[] = "$file:1: strict_types is not declared\n";
    }
    foreach ((new PhpParser\NodeFinder())->find($parser->parse($code), lacks(...)) as $node) {
        $findings[] = "$file:{$node->getStartLine()}: " . lacks($node) . "\n";
    }
}
echo implode($findings);
exit($findings ? 1 : 0);

--TEST--
A site that has deleted its class file keeps working if class_exists() guards the require, and other files are still missed
--FILE--
<?php
use McProxy\Tests\Php;

require __DIR__ . '/../support/bootstrap.inc';

foreach ([['mcproxy'], ['mcproxy', ...Php::has('opcache') ? ['opcache'] : []]] as $extensions) {
    foreach (['require', 'require_once', 'include'] as $verb) {
        echo (new Php($extensions))->run(<<<PHP
            if (!class_exists('MC')) {
                $verb __DIR__ . '/deleted/MC.php';
            }
            echo json_encode([(new ReflectionClass('MC'))->isInternal(), @include __DIR__ . '/deleted/other.php']), "\\n";
            PHP);
    }
}
?>
--EXPECT--
[true,false]
[true,false]
[true,false]
[true,false]
[true,false]
[true,false]

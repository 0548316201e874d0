--TEST--
The status page answers only a browser on its own machine, until its owner grants access
--SKIPIF--
<?php
require __DIR__ . '/../support/bootstrap.inc';
McProxy\Tests\Skip::unless('fpm');
?>
--FILE--
<?php
use McProxy\Tests\{Fpm, Nginx, Php, Response};

require __DIR__ . '/../support/bootstrap.inc';

$examples = dirname(__DIR__, 2) . '/examples';
$fpm = Fpm::start(php: new Php([]));
// The query stands for the address of a visitor from elsewhere.
$fastcgi = $fpm->fastcgi() . 'fastcgi_param REMOTE_ADDR $args; fastcgi_param SERVER_PROTOCOL $server_protocol;';
$plain = Nginx::start("root $examples; location / { $fastcgi }");
$granting = Nginx::start("root $examples; location / { $fastcgi fastcgi_param MCPROXY_STATUS_ACCESS granted; }");
// 1.0 is the default before nginx 1.29.7.
$proxy = Nginx::start("location / { proxy_pass http://{$plain->address()}; proxy_http_version 1.0; }");

function visit(Nginx $nginx, string $from, string $host = 'localhost', string $header = 'Accept: */*'): Response
{
    $options = ['http' => ['header' => ["Host: $host", $header], 'ignore_errors' => true]];
    $stream = fopen($nginx->url("/status.php?$from"), 'r', context: stream_context_create($options));
    $head = implode("\r\n", stream_get_meta_data($stream)['wrapper_data']);
    return Response::parse("$head\r\n\r\n" . stream_get_contents($stream));
}

function tell(string $label, Response $response): void
{
    echo "$label: $response->status", str_contains($response->body, '<main>') ? ', the page' : '', "\n";
}

foreach (['127.0.0.1', '::1', '::ffff:127.0.0.1', '192.0.2.127', '::127', ''] as $from) {
    tell("From \"$from\"", visit($plain, $from));
}
foreach (['127.0.0.1:8080', '[::1]:8080', 'shop.example', 'localhost.example', '127.0.0.1.example'] as $host) {
    tell("For $host", visit($plain, '127.0.0.1', $host));
}
foreach (['Forwarded: for=::1', 'X-Forwarded-For: 127.0.0.1', 'X-Real-IP: ::1', 'Via: 1.1 edge'] as $header) {
    tell("With $header", visit($plain, '127.0.0.1', header: $header));
}
tell('Through a proxy that adds no header', visit($proxy, '127.0.0.1'));
tell('Granted by the visitor', visit($plain, '192.0.2.1', header: 'Mcproxy-Status-Access: granted'));
tell('Granted by the server', $response = visit($granting, '192.0.2.1', 'shop.example', 'Via: 1.1 edge'));

preg_match('~<style>(.*)</style>~s', $response->body, $style);
$hash = base64_encode(hash('sha256', $style[1], true));
echo str_replace($hash, 'OF-ITS-STYLE', $response->headers['content-security-policy']), "\n";
echo "{$response->headers['content-type']}, {$response->headers['cache-control']}\n";
?>
--EXPECT--
From "127.0.0.1": 200, the page
From "::1": 200, the page
From "::ffff:127.0.0.1": 200, the page
From "192.0.2.127": 403
From "::127": 403
From "": 403
For 127.0.0.1:8080: 200, the page
For [::1]:8080: 200, the page
For shop.example: 403
For localhost.example: 403
For 127.0.0.1.example: 403
With Forwarded: for=::1: 403
With X-Forwarded-For: 127.0.0.1: 403
With X-Real-IP: ::1: 403
With Via: 1.1 edge: 403
Through a proxy that adds no header: 403
Granted by the visitor: 403
Granted by the server: 200, the page
default-src 'none'; style-src 'sha256-OF-ITS-STYLE'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'
text/html; charset=utf-8, no-store

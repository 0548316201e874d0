#ifndef PHP_MCPROXY_H
#define PHP_MCPROXY_H

#define PHP_MCPROXY_VERSION "2.0.0"

extern zend_module_entry mcproxy_module_entry;
#define phpext_mcproxy_ptr &mcproxy_module_entry

#endif

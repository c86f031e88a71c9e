#pragma once

#include <string>

namespace tbforge {

// The text of docs/findings.md, which lists every rule.
std::string ReferencePage();

}  // namespace tbforge

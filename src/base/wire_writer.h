#pragma once

#include <cstdint>
#include <string>

#include "base/wire.h"

namespace tbforge {

// What precedes the `size` bytes of a length-delimited field, for bytes that are too many, or
// written too often, to be copied into a message object.
inline std::string BytesFieldLead(uint32_t number, uint64_t size) {
  std::string lead;
  for (uint64_t value : {uint64_t{BytesTag(number)}, size}) {
    for (; value >= 0x80; value >>= 7) lead += static_cast<char>(value | 0x80);
    lead += static_cast<char>(value);
  }
  return lead;
}

// What precedes `size` bytes that lie in field `number`, which ends a message that opens with
// `fields`. `lead` is what precedes them within that field.
inline std::string EnclosingLead(const std::string& fields, uint32_t number,
                                 const std::string& lead, uint64_t size) {
  return fields + BytesFieldLead(number, lead.size() + size) + lead;
}

}  // namespace tbforge

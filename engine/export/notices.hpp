// The licences that go with an export.
#pragma once

#include "export/parcel.hpp"

namespace lintel {

/// Adds the licence of the Debian package that installed the file, if one did.
void add_notice_of(const std::filesystem::path& installed, Parcel& parcel);

/// Adds Lintel's own licence, and those of the libraries that are compiled into it.
void add_own_notices(Parcel& parcel);

} // namespace lintel

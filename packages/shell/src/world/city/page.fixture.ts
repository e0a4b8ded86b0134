// The page of the model tests, with what describes a city.

import { defineBuildingKit } from "@jgengine/core/world/buildingKit";
import { building, city, environment } from "@jgengine/core/world/features";

// The package is marked free of side effects, so a bare import would be dropped.
void import("../../models/page.fixture.js");
Object.assign(window, { defineBuildingKit, building, city, environment });

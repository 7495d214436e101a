<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" tiledversion="1.8.2" name="hexes" tilewidth="64" tileheight="72" tilecount="7" columns="7">
 <image source="hexes.png" width="448" height="72" />
 <tile id="0" type="plain">
  <properties>
   <property name="cost" type="float" value="1" />
  </properties>
 </tile>
 <tile id="1" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="2" type="forest">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="3" type="hill">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="4" type="marsh">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="5" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="6" type="peak">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
</tileset>
